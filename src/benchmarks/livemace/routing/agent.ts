export { baseAgent as routingAgent } from '../agent';
