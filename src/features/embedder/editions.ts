/** A model keeps to the edition of the embedder that made its vectors, as two editions' vectors may not be comparable. */
import type { Embedder } from '../../model/options.js';
import { embedderError } from './messages.js';

/** What a schema calls an embedder. The first edition has no number, and a reader that knows only that one refuses the others. */
export function storedIdOf({ id, edition = 1 }: Omit<Embedder, 'embed'>): string {
  return edition === 1 ? id : `${id} #${edition}`;
}

/** The embedder, in the edition that a schema names. It throws if the schema names another embedder. */
export function boundTo(storedId: string, embedder?: Embedder): Embedder {
  const [, id = storedId, number] = /^(.*) #(\d+)$/s.exec(storedId) ?? [];
  const edition = embedder?.id === storedId ? 1 : embedder?.id === id ? Number(number) : NaN;
  if (embedder && edition <= (embedder.edition ?? 1)) {
    return { id: embedder.id, edition, embed: (...given) => embedder.embed(...given) };
  }
  throw embedderError('wrongEmbedder', {
    id: embedder?.id === id ? storedId : id,
    given: embedder?.id,
  });
}
