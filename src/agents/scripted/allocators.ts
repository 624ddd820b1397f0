export { buyAndHold as grid, buyAndHold as rebalance } from './investors';
