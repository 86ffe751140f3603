/** Keeps a module once it has loaded. Even then `import()` waits for a task, which a call in a loop would feel. */
export function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loaded: Module | undefined;
  return async () => (loaded ??= await load());
}
