//! Gives each distinct run of values a number: lists, records, states and calls all go through it.

use hashbrown::HashTable;

use super::Val;

#[derive(Clone, Debug)]
pub(crate) struct Interner {
    values: Vec<Val>,
    /// Run `n` is `values[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    numbers: HashTable<u32>,
}

#[inline]
fn hash(run: &[Val]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = run
        .iter()
        .fold(0, |hash: u64, value| (hash.rotate_left(23) ^ value.bits()).wrapping_mul(ODD));
    // The table looks at both ends of the hash, and a product's low bits are poor.
    (mixed ^ mixed >> 32).wrapping_mul(ODD).rotate_left(26)
}

impl Default for Interner {
    fn default() -> Self {
        Self { values: Vec::new(), bounds: vec![0], numbers: HashTable::new() }
    }
}

impl Interner {
    #[inline]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[Val] {
        &self.values[self.bounds[number as usize]..self.bounds[number as usize + 1]]
    }

    /// The number of `run`. A new one gets the next number, which is [`Self::len`] beforehand.
    #[inline(always)]
    pub fn intern(&mut self, run: &[Val]) -> u32 {
        let hash = hash(run);
        let same = |&number: &u32| {
            let known = self.get(number);
            known.len() == run.len() && known.iter().zip(run).all(|(a, b)| a == b)
        };
        match self.numbers.find(hash, same) {
            Some(&number) => number,
            None => self.add(hash, run),
        }
    }

    fn add(&mut self, run_hash: u64, run: &[Val]) -> u32 {
        let number = self.len() as u32;
        self.values.extend(run.iter().copied());
        self.bounds.push(self.values.len());
        let (values, bounds) = (&self.values, &self.bounds);
        let rehash = |&n: &u32| hash(&values[bounds[n as usize]..bounds[n as usize + 1]]);
        self.numbers.insert_unique(run_hash, number, rehash);
        number
    }

    pub fn clear(&mut self) {
        // Clearing takes time by capacity, so a table that was once large is let go.
        if self.numbers.capacity() > 256 + 16 * self.len() {
            self.numbers = HashTable::new();
        }
        self.numbers.clear();
        self.values.clear();
        self.bounds.truncate(1);
    }

    pub fn bytes(&self) -> usize {
        8 * self.values.len() + 8 * self.bounds.len() + 5 * self.numbers.capacity()
    }
}
