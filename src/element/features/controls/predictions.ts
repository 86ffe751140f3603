/** The classified rows of a table. */
import { asVerdicts } from '../../../learn/answers.js';
import type { Verdict } from '../../../learn/voters.js';
import { answer, queriesOf } from '../../../learn/prediction.js';
import type { Run } from '../../../learn/run.js';
import type { Table } from '../../../table/table.js';
import { word } from '../../../core/messages/message.js';
import type { Warning, WarningTexts } from '../../../core/messages/warnings.js';
import { inBlocks } from '../../../core/scheduling.js';

export interface Predictions {
  table: Table;
  regression: boolean;
  /** One per row. */
  verdicts: Verdict[];
  warningsOf(row: number): Warning[];
  /** How many rows have a warning. */
  doubtful: number;
}

export async function predictRows(run: Run, table: Table): Promise<Predictions> {
  const queries = await queriesOf(run, table);
  const { rows } = queries;
  const { verdicts, warningsOf } = await answer(run, queries, asVerdicts);
  let doubtful = 0;
  await inBlocks(rows.count, 16 + rows.dimensions, { signal: run.call.signal }, (start, end) => {
    for (let row = start; row < end; row++) if (warningsOf(row).length > 0) doubtful++;
  });
  return { table, regression: run.options.task === 'regression', warningsOf, doubtful, verdicts };
}

export function noteOf({ warningsOf }: Predictions, row: number, texts: WarningTexts): string {
  return warningsOf(row)
    .map((each) => word(each, texts))
    .join(' ');
}
