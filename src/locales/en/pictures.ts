import { counted } from '../../base/wording.js';
import { overlay } from '../messages.js';
import type { Strings } from './element.js';
import { withExplanation, type ExplanationStrings } from './explanation.js';

/** What only the view of pictures says. It loads with that. */
export const englishPictures = {
  sources: { camera: 'Camera', files: 'Files', drawing: 'Drawing' },
  pictureSource: 'Where the picture comes from',
  startCamera: 'Start the camera',
  stopCamera: 'Stop',
  switchCamera: 'Switch camera',
  cameraOn: 'Camera on',
  cameraPrivate: 'No frame leaves this page.',
  tryPicture: 'Try a picture',
  dropPicture: 'Drop or paste one here to classify it.',
  shownPicture: 'The picture to classify',
  pad: 'Drawing pad. The arrow keys move the pen, Space lowers and lifts it, and Delete erases.',
  drawHere: 'Draw here',
  erase: 'Erase',
  classesTitle: 'Classes',
  className: 'Name of the class',
  newClass: (position: number) => `Class ${position}`,
  addClass: 'Add a class',
  addFolders: 'Add a folder per class',
  removeClass: (name: string) => `Remove ${name}`,
  pictureCount: (count: number) => counted(count, 'picture'),
  record: 'Hold to record',
  recording: (count: number) => `Recording ${count}`,
  addShown: 'Add this picture',
  addFiles: 'Add files',
  removePicture: (position: number, name: string) => `Remove picture ${position} of ${name}`,
  morePictures: 'More',
  openModel: 'Open a model',
  teachFirst: 'Give two classes a few pictures each.',
  noPicture: 'There is no picture to classify yet.',
  recordAgain: 'Record each class twice to learn how often it is right.',
  skippedFiles: (added: number, skipped: number) =>
    `Added ${counted(added, 'picture')}, and skipped ${counted(skipped, 'file')}.`,
  notPicture: (path: string) => `The file "${path}" is not a picture.`,
  noClass: (path: string) => `The file "${path}" is in no class’s folder.`,
  outerFolders: (taken: string, inner: string) =>
    `The classes are the outer folders, such as "${taken}". If you meant inner ones, such as "${inner}", undo this and add one outer folder at a time.`,
  weakDescriptor: (score: string, model: string) =>
    `When held out, ${score} of these pictures are classified rightly. The built-in descriptor suits drawings and poses. For photographs, the page can set a pretrained model, such as embedder="${model}". Then remove every class, and teach the pictures afresh.`,
  nearestPictures: 'Nearest pictures',
  noVote: 'The faint ones do not vote.',
};

export type PictureStrings = typeof englishPictures & ExplanationStrings;

export function withPictures(strings: Strings): PictureStrings {
  return overlay(englishPictures, withExplanation(strings));
}
