/** The stores of one browser profile, in memory. Each step waits a task, so that tabs can interleave. */
export function memoryStores() {
  const logs = new Map();
  const listeners = new Map();
  const pause = () => new Promise(setImmediate);
  const same = (a, b) => a?.position === b?.position && a?.generation === b?.generation;
  const profile = {
    /** While it is set, writing an entry fails with it. */
    failure: undefined,
    wipe: () => logs.clear(),
    open: (key) => ({
      async read(head) {
        await pause();
        const log = logs.get(key) ?? [];
        const at = head ? log.findIndex((entry) => same(entry, head)) : -1;
        return { entries: structuredClone(log.slice(at + 1)), continues: at >= 0 };
      },
      async write(head, entries, { restarts }) {
        await pause();
        if (profile.failure && entries.length > 0) throw profile.failure;
        const log = logs.get(key) ?? [];
        if (!same(log.at(-1), head)) return false;
        logs.set(key, [...(restarts ? [] : log), ...structuredClone(entries)]);
        for (const [store, other] of listeners) {
          if (store !== this && other.key === key) other.listener();
        }
        return true;
      },
      watch(listener) {
        if (listener) listeners.set(this, { key, listener });
        else listeners.delete(this);
      },
    }),
  };
  return profile;
}
