import type { Scaffold } from '../../benchmark';
import { BASE_SCAFFOLD } from '../scaffold';

export const TOOLS_SCAFFOLD: Scaffold = { ...BASE_SCAFFOLD, id: 'livemace-tools' };
