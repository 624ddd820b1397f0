import { expose } from 'comlink';
import { importer } from '../src/importers/importer';

expose(importer);
