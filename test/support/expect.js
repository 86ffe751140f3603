import { expect } from 'chai';

export { expect };

/** Asserts that a promise rejects with a message that matches every pattern, and returns the error. */
export async function rejects(promise, ...patterns) {
  const error = await promise.then(
    (value) => expect.fail(`expected a rejection, got ${JSON.stringify(value)}`),
    (reason) => reason,
  );
  for (const pattern of patterns) {
    expect(error.message)[typeof pattern === 'string' ? 'includes' : 'matches'](pattern);
  }
  return error;
}

/** Waits until `read` gives something truthy, and returns that. */
export async function until(read, timeout = 30_000) {
  for (
    const end = Date.now() + timeout;
    Date.now() < end;
    await new Promise((resolve) => setTimeout(resolve, 10))
  ) {
    const value = await read();
    if (value) return value;
  }
  return expect.fail(`timed out waiting for ${read}`);
}
