import type { Scaffold } from '../../benchmark';
import { BASE_SCAFFOLD } from '../scaffold';

export const RULES_SCAFFOLD: Scaffold = { ...BASE_SCAFFOLD, id: 'livemace-rules' };
