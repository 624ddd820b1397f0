import { lookUpCutoff } from '../models/cutoff-list';

export const contaminationDesk = { lookUpCutoff };
