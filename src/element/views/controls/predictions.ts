/** The classified rows of a table. */
import { asVerdicts } from '../../../model/answers.js';
import type { Verdict } from '../../../model/vote/voters.js';
import { answer, queriesOf } from '../../../model/prediction.js';
import type { Run } from '../../../model/run.js';
import type { Table } from '../../../features/table/table.js';
import { word } from '../../../base/messages/message.js';
import type { Warning, WarningTexts } from '../../../base/messages/warnings.js';
import { inBlocks } from '../../../base/scheduling.js';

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
