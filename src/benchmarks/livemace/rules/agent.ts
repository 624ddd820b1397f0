export { baseAgent as rulesAgent } from '../agent';
