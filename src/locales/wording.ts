export { word } from '../base/wording.js';
