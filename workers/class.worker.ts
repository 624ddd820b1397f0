import { expose } from 'comlink';
import { classDesk } from '../src/service/class-check';

expose(classDesk);
