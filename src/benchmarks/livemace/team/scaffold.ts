import type { Scaffold } from '../../benchmark';
import { BASE_SCAFFOLD } from '../scaffold';

export const TEAM_SCAFFOLD: Scaffold = { ...BASE_SCAFFOLD, id: 'livemace-multi-agent' };
