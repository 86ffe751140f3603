export { word } from '../base/messages/message.js';
