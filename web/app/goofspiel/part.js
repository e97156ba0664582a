import '../styles/goofspiel.css';
import { parts } from '../state/parts.js';

parts.push({
  game: 'goofspiel',
  cover: {
    symbol: 'card',
    pitch: 'Thirteen cards, thirteen prizes, and every bid is a secret.',
    rules: 'All bid one card in secret for each prize. The one highest bid takes its points.',
    art: 'bids',
    pieces: ['4', '13', '9'],
  },
});
