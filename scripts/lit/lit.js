export { css, html, LitElement, noChange, notEqual, nothing, render, svg } from 'lit';
export { live } from 'lit/directives/live.js';
export { guard } from 'lit/directives/guard.js';
