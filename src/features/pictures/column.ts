/** The one column of a model of pictures. It is held as a text is, with the thumbnail for the text, and always has a vector. */
import type { ColumnTypeDescriptor } from '../table/columns/column-type.js';
import { pictureError } from './messages.js';

export interface PictureSpec {
  type: 'picture';
}

export const picture: ColumnTypeDescriptor<PictureSpec> = {
  read: () => Promise.reject(pictureError('pictureNeeded')),
  isValid: () => true,
  hasText: true,
};
