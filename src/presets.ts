/** The features that plug into the model. To build the product without one, take it out of this list. */
import { doubt } from './features/doubt/plugin.js';
import { embedder } from './features/embedder/plugin.js';
import { embedding } from './features/embedding/plugin.js';
import { pictures } from './features/pictures/plugin.js';
import { selection } from './features/selection/plugin.js';
import { table } from './features/table/plugin.js';
import { text } from './features/text/plugin.js';
import { install } from './model/seams.js';

// A picture's pixels would pass for a record, so pictures come before tables. Each step builds on those before it.
install([pictures, table, text, embedder, embedding, selection, doubt]);
