// The two ways to give a short answer.
import { Button, moveFocus } from "../parts";

export function Options(props: {
  options: string[];
  chosen: string;
  locked: boolean;
  choose: (option: string) => void;
}) {
  return (
    <div class="options">
      {props.options.map((option) => (
        <Button
          key={option}
          aria-pressed={option === props.chosen}
          off={props.locked}
          onClick={() => props.choose(option)}
          onKeyDown={(event: KeyboardEvent) => moveFocus(event, ".options", "button")}
        >
          {option}
        </Button>
      ))}
    </div>
  );
}

export function ShortText(props: {
  label: string;
  text: string;
  set: (text: string) => void;
  enter: () => void;
  [attribute: string]: unknown;
}) {
  const { label, text, set, enter, ...rest } = props;
  return (
    <input
      aria-label={label}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      maxLength={100}
      value={text}
      onInput={(e) => set(e.currentTarget.value)}
      onKeyDown={(e) => e.key === "Enter" && !e.isComposing && enter()}
      {...rest}
    />
  );
}
