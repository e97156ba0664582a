import '../styles/four-in-a-row.css';
import { parts } from '../state/parts.js';

parts.push({
  game: 'four-in-a-row',
  cover: {
    symbol: 'discs',
    pitch: 'Drop your discs, block theirs, and line up four first.',
    rules: 'Take turns to drop a disc. Four across, upright or on a slant wins.',
    art: 'discs',
    pieces: Array(20).fill(''),
  },
});
