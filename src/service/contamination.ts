export const contaminationDesk = {};
