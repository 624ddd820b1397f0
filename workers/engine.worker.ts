import { expose } from 'comlink';
import { engine } from '../src/service/engine';

expose(engine);
