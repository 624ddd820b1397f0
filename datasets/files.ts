import sp500 from './sp500/sp500-2000.csv?url';
import usTech from './us-tech/stocks.csv?url';

export const FILE_URLS: Record<string, string> = { 'us-tech': usTech, sp500 };
