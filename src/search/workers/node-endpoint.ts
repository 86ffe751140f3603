import type { Endpoint } from 'comlink';
import type { NodePort } from './platform.js';

/** Node hands a listener the message itself, where Comlink expects an event. Its listeners stay for good. */
export function endpointOf(port: NodePort): Endpoint {
  return {
    postMessage: (message, transfer) => port.postMessage(message, transfer),
    addEventListener: (_, listener) =>
      port.on('message', (data) => (listener as (event: object) => void)({ data })),
    removeEventListener() {},
  };
}
