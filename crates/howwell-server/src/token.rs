//! Unguessable strings: keys, tokens, game ids and seeds.

use std::cell::RefCell;

use howwell::Dice;
use subtle::ConstantTimeEq;

use crate::failure::{Failure, Result};

/// Lower-case letters and digits, without those that are mistaken for each other.
const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// 130 bits' worth.
const SECRET: usize = 26;

/// A key or a token, straight from the system.
pub fn secret() -> Result<String> {
    random::<SECRET>()
}

/// 60 random bits: enough that two games never share an id.
pub fn id() -> Result<String> {
    random::<12>()
}

/// As unguessable as a secret, but drawn from this thread's dice, which spares a system call.
pub fn seed() -> Result<String> {
    thread_local! {
        static DICE: RefCell<howwell::Result<Dice>> = RefCell::new(Dice::new());
    }
    DICE.with_borrow_mut(|dice| {
        let dice = dice.as_mut().map_err(Failure::internal)?;
        Ok((0..SECRET).map(|_| letter(dice.roll(LETTERS.len() as u32) as usize)).collect())
    })
}

fn letter(number: usize) -> char {
    LETTERS[number % LETTERS.len()].into()
}

fn random<const LENGTH: usize>() -> Result<String> {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).map_err(Failure::internal)?;
    Ok(bytes.iter().map(|&byte| letter(byte.into())).collect())
}

/// Compares in a time that does not tell how much of a guess was right.
pub fn matches(offered: &str, token: &str) -> bool {
    offered.as_bytes().ct_eq(token.as_bytes()).into()
}
