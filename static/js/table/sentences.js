// Scripts hold no words. The page gives them whole sentences, in the reader's language.

/** The sentence with each {placeholder} replaced by its value. */
export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
