/** Each site has a cache of its own, though several may share a host. */
export const cacheFor = (folder: string) => `beanwidgets ${folder}`;
