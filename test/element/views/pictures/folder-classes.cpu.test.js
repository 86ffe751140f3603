import { classesOfPaths } from '../../../../src/element/views/pictures/folder-classes.ts';
import { expect } from '../../../support/expect.js';

/** The folders of some pictures, their classes with a dash for none, and the classes that there are already. */
const LAYOUTS = [
  ['ring/day1 box/day1', 'ring box'],
  ['all/ring/day1 all/ring/day2 all/box/day1 all/box', 'ring ring box box'],
  ['all/day1/ring all/day1/box all/day2/ring', 'ring box ring'],
  ['zip/images/ring zip/images/box', 'ring box'],
  ['set/train/cat set/train/dog set/val/cat set/test', 'cat dog cat -'],
  ['set/train/cat set/test/dog set/samples', 'cat dog -'],
  ['seg_train/seg_train/sea seg_test/seg_test/sea seg_test/seg_test/street', 'sea sea street'],
  ['vehicles/train/day1 vehicles/car/day1', 'train car'],
  ['photos/day1 photos/day2', 'day1 day2'],
  ['all all/ring all/box', '- ring box'],
  ['all all/images/ring all/images/box', '- ring box'],
  ['set/train/cat set/train/dog set/single_prediction', 'cat dog -'],
  ['2023/cat 2023/dog 2024/cat', 'cat dog cat'],
  ['home/cat home/dog park/cat', 'cat dog cat', 'cat dog'],
  ['train/Cat train/Dog test/cat', 'Cat Dog Cat'],
  ['letters/A letters/a', 'A a'],
  ['ring', 'ring'],
  ['all/ring', 'ring'],
  ['ring ring/more', 'ring ring'],
  ['ring/day3 ring/day4', 'ring ring', 'ring box'],
  ['ring/ring ring/box', 'ring box', 'ring box'],
];

describe('the classes of folders', () => {
  for (const [folders, classes, taught = ''] of LAYOUTS) {
    it(`takes ${folders} for ${classes}`, () => {
      const paths = folders.split(' ').map((folder) => `${folder}/a.png`);
      const found = classesOfPaths(paths, (name) => taught.split(' ').includes(name));
      expect(found.classes.map((name) => name ?? '-').join(' ')).to.equal(classes);
    });
  }

  it('doubts outer folders that hold the same inner ones, unless those are sittings', () => {
    const doubtOf = (folders) =>
      classesOfPaths(
        folders.split(' ').map((folder) => `${folder}/a.png`),
        () => false,
      ).doubt;
    expect(doubtOf('home/cat home/dog park/cat')).to.eql({ taken: 'park', inner: 'cat' });
    expect(doubtOf('ring/day1 ring/day2 box/day1')).to.equal(undefined);
    expect(doubtOf('ring/images box/images')).to.equal(undefined);
  });
});
