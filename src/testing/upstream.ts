import { readFileSync } from 'node:fs';
import { packsOf } from '../../datasets/build/cache';
import { findArchive, placesOf, SOURCE_IDS } from '../../datasets/build/places';
import { readPack } from '../../datasets/pack';
import { SOURCES, sourceOf } from '../benchmarks/sources';

const places = placesOf(process.cwd());

/** The path of a real archive on this machine. Tests never download one. */
export const upstreamPath = (source) => findArchive(source, places);

export const hasUpstream = SOURCE_IDS.every(upstreamPath);

const converted = new Map();

/** A benchmark's real dataset, through the build's cache. */
export async function upstreamDataset(id) {
  const source = SOURCE_IDS.find((one) => SOURCES[one] === sourceOf(id));
  const path = source && upstreamPath(source);
  if (!path) throw new Error(`No archive on this machine holds "${id}". Skip the test unless hasUpstream.`);
  if (!converted.has(source)) converted.set(source, packsOf(source, path, readFileSync(path), places));
  const pack = (await converted.get(source)).packs.find(({ info }) => info.id === id);
  if (!pack) throw new Error(`${path} holds no dataset "${id}".`);
  return readPack(id, pack.bytes);
}
