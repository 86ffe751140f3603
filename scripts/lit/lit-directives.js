export { keyed } from 'lit/directives/keyed.js';
export { ref } from 'lit/directives/ref.js';
export { repeat } from 'lit/directives/repeat.js';
export { until } from 'lit/directives/until.js';
