// Within a page of our own, the same screens as in a notebook.

import type { ComponentType } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { App, type ScreenProps } from "../app";
import type { Link } from "../link";

export function Inner(props: {
  connection: { linkTo(to: string): Link };
  to: string;
  Screen: ComponentType<ScreenProps>;
}) {
  const link = useMemo(() => props.connection.linkTo(props.to), [props.to]);
  useLayoutEffect(() => () => link.close(), [link]);
  return <App link={link} live Screen={props.Screen} />;
}
