//! Unguessable strings: keys, tokens, game ids and seeds.

use subtle::ConstantTimeEq;

use crate::failure::{Failure, Result};

/// 130 random bits.
pub fn secret() -> Result<String> {
    random::<26>()
}

/// 60 random bits: enough that two games never share an id.
pub fn id() -> Result<String> {
    random::<12>()
}

/// Lower-case letters and digits, without those that are mistaken for each other.
fn random<const LENGTH: usize>() -> Result<String> {
    const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).map_err(Failure::internal)?;
    Ok(bytes.iter().map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect())
}

/// Compares in a time that does not tell how much of a guess was right.
pub fn matches(offered: &str, token: &str) -> bool {
    offered.as_bytes().ct_eq(token.as_bytes()).into()
}
