import { expose } from 'comlink';
import { labDesk } from '../src/service/lab';

expose(labDesk);
