import iris from '../../data/iris.csv?url&no-inline';
import penguins from '../../data/penguins.csv?url&no-inline';
import textbook from '../../data/textbook.csv?url&no-inline';
import tickets from '../../data/tickets.csv?url&no-inline';
import wine from '../../data/wine.csv?url&no-inline';

export const DATASETS = [
  {
    name: 'Penguins',
    file: 'penguins.csv',
    src: penguins,
    labelColumn: 'species',
    k: 'auto',
    about:
      '344 penguins of three species, with text columns and missing values. Drag across the map, make body_mass_g the label for a regression, or open a table of your own.',
  },
  {
    name: 'Textbook',
    file: 'textbook.csv',
    src: textbook,
    labelColumn: 'label',
    k: 3,
    about:
      'The six points from chapter 3 of Li Hang’s Statistical Learning Methods. Change the metric to see its ball.',
  },
  {
    name: 'Iris',
    file: 'iris.csv',
    src: iris,
    labelColumn: 'species',
    k: 'auto',
    about: '150 flowers of three species, measured in centimetres.',
  },
  {
    name: 'Wine',
    file: 'wine.csv',
    src: wine,
    labelColumn: 'cultivar',
    k: 'auto',
    about:
      '178 wines with 13 measurements in very different units. Evaluate it with and without scaling.',
  },
  {
    name: 'Tickets',
    file: 'tickets.csv',
    src: tickets,
    labelColumn: 'team',
    k: 'auto',
    about:
      '180 made-up messages to a shop, each with the team that should answer. Type one of your own.',
  },
] as const;

export type Dataset = (typeof DATASETS)[number];
