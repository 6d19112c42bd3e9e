//! Pictures of the pieces, for people who do not read their characters.

use crate::piece::Kind;

/// The outline of `kind`, as [`qipan_core::Piece::icon`] takes it.
pub(crate) fn icon(kind: Kind) -> &'static str {
    match kind {
        Kind::Soldier => {
            "M50 14a14 14 0 0 1 8 25h6v8h-6c0 12 5 20 14 27v10H28V74c9-7 14-15 14-27h-6v-8h6\
             a14 14 0 0 1 8-25z"
        }
        Kind::Advisor => {
            "M50 14l29 10v24c0 19-12 32-29 40C33 80 21 67 21 48V24zM50 32L38 49l12 17 12-17z"
        }
        Kind::Elephant => {
            "M30 24c8-3 16-2 22 2h16c13 0 20 9 20 22v30H75V63H57v15H44V58c-6 1-12-1-16-5v13\
             c0 8-4 12-11 12h-5v-9h3c2 0 3-2 3-5V42c0-9 4-15 12-18z\
             M30 36a3 3 0 1 0 .1 0zM48 30c7 9 4 20-7 23 5-7 7-14 7-23z"
        }
        Kind::Horse => {
            "M28 84c0-14 15-20 19-34-6 4-11 4-15 9-3 4-8 4-12 1-4-3-4-7-1-11 6-9 8-17 18-23\
             l1-13 9 9 5-8 4 10c17 5 24 25 22 60zM39 34a3 3 0 1 0 .1 0z"
        }
        Kind::Cannon => {
            "M82 19l8 16-27 17a23 23 0 0 0-39 10l-5 2C9 66 6 52 15 47z\
             M46 49a18 18 0 1 0 .1 0zM46 60a7 7 0 1 0 .1 0z"
        }
        Kind::Chariot => "M25 17h11v10h8V17h12v10h8V17h11v19l-9 8v22l11 9v9H23v-9l11-9V44l-9-8z",
        Kind::General => "M14 28l20 18 16-32 16 32 20-18-8 38H22zM22 72h56v10H22z",
    }
}
