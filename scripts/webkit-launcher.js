/** Runs the browser suites in WebKitGTK, by WebDriver under a virtual display. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { findWebKit } from './browsers.js';

const START_TRIES = 150;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** `send` takes a WebDriver command's path within the session, and its body. */
export async function openWebKit() {
  const { driver, browser } = findWebKit();
  const port = await freePort();
  const child = spawn(
    'xvfb-run',
    [
      '--auto-servernum',
      '--server-args=-screen 0 1280x1024x24',
      driver,
      '--host=127.0.0.1',
      `--port=${port}`,
    ],
    {
      detached: true,
      stdio: 'ignore',
    },
  );
  const close = () => process.kill(-child.pid);
  const post = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: 'POST',
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}. ${value.message}`);
    return value;
  };
  try {
    const listening = () => fetch(`http://127.0.0.1:${port}/status`).catch(() => false);
    for (let tries = 0; tries < START_TRIES && !(await listening()); tries++) await sleep(200);
    const alwaysMatch = {
      pageLoadStrategy: 'none',
      'webkitgtk:browserOptions': { binary: browser, args: ['--automation'] },
    };
    const { sessionId } = await post('/session', { capabilities: { alwaysMatch } });
    return { send: (path, body) => post(`/session/${sessionId}${path}`, body), close };
  } catch (error) {
    close();
    throw error;
  }
}

/** Each file gets a browser of its own, so that none sees another's storage. */
export function webkitLauncher() {
  const open = new Map();
  const stopSession = async (id) => {
    open.get(id)?.webkit.close();
    open.delete(id);
    return {};
  };
  return {
    name: 'WebKit',
    type: 'webdriver',
    concurrency: 1,
    async startSession(id, url) {
      const webkit = await openWebKit();
      open.set(id, { webkit, url });
      await webkit.send('/url', { url });
    },
    isActive: (id) => open.has(id),
    getBrowserUrl: async (id) => open.get(id)?.url,
    stopSession,
    stop: () => Promise.all([...open.keys()].map(stopSession)),
  };
}
