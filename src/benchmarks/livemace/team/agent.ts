export { baseAgent as teamAgent } from '../agent';
