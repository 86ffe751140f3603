// static-kdtree's dependencies expect these.
import { Buffer } from 'buffer';

Object.assign(globalThis, { global: globalThis, Buffer });
