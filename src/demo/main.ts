import '../index.js';
import { startDigitPad } from './digits.js';
import { startLesson } from './lesson.js';
import { startPlayground } from './playground.js';
import { startRace } from './race.js';

startPlayground();
startLesson();
void startDigitPad();
startRace();
