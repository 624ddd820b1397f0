import { expose } from 'comlink';
import { luckDesk } from '../src/service/luck';

expose(luckDesk);
