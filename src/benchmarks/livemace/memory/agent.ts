export { baseAgent as memoryAgent } from '../agent';
