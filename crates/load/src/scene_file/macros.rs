//! Short ways to describe fields and values.

/// Spells enums as their variants' names in snake case.
macro_rules! words {
    ($($name:ident: $($variant:ident)*;)*) => {$(
        impl $crate::FieldValue for $name {
            fn spelling() -> $crate::Spelling<Self> {
                $crate::Spelling::words(variants!($($variant)*)).named(stringify!($name))
            }
        }
    )*};
}

/// Variants of `Self`, each with its word.
macro_rules! variants {
    ($($variant:ident)*) => {
        [$(($crate::scene_file::values::snake_case(stringify!($variant)), Self::$variant)),*]
    };
}

/// Describes public fields of a record or a node type. A field that files call by another name has it after `as`.
macro_rules! public {
    ($record:expr; $($($field:ident).+ $(as $name:literal)?: $doc:literal $(, $modifier:ident)?;)*) => {
        $record$(.field(
            [$(stringify!($field)),+ $(, $name)?].last().copied().unwrap_or_default(),
            $doc,
            |whole| Clone::clone(&whole.$($field).+),
            |mut whole, value| {
                whole.$($field).+ = value;
                whole
            },
        )$(.$modifier())?)*
    };
}

/// A `with` function from a setter.
macro_rules! set {
    ($setter:ident) => {
        |mut whole, value| {
            whole.$setter(value);
            whole
        }
    };
}

/// A function that gives what a pattern binds, if it matches.
macro_rules! when {
    ($pattern:pat => $value:expr) => {
        |whole| if let $pattern = whole { Some($value) } else { None }
    };
}
