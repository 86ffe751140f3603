export { word } from '../core/messages/message.js';
