import '../index.js';
import { startDigitPad } from './digits.js';
import { startPlayground } from './playground.js';
import { startRace } from './race.js';

startPlayground();
startDigitPad();
startRace();
