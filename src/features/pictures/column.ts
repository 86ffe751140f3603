/** The one column of a model of pictures. It is held as a text is, with the thumbnail for the text, and always has a vector. */
import { knnError } from '../../base/error.js';
import type { ColumnTypeDescriptor } from '../table/columns/column-type.js';

export interface PictureSpec {
  type: 'picture';
}

export const picture: ColumnTypeDescriptor<PictureSpec> = {
  read: () => Promise.reject(knnError('pictureNeeded')),
  isValid: () => true,
  hasText: true,
};
