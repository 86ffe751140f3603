/** All of the DOM that Lit's build for Node needs in order to load there. */
export class HTMLElement {}
export const customElements = undefined;
