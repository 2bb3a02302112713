/// The latest few values of a stream. Slots are reused, so nothing is allocated as it advances.
#[derive(Clone)]
pub struct Ring<T> {
    slots: Vec<T>,
    newest: usize,
}

impl<T: Clone> Ring<T> {
    pub fn new(length: usize, value: T) -> Self {
        Self {
            slots: vec![value; length],
            newest: 0,
        }
    }
}

impl<T> Ring<T> {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Makes the oldest slot the newest, and hands it over to be filled.
    pub fn advance(&mut self) -> &mut T {
        self.newest = self.index(self.len() - 1);
        &mut self.slots[self.newest]
    }

    /// Like `advance`, with the value that was newest until now.
    pub fn advance_from_previous(&mut self) -> (&mut T, &T) {
        let previous = self.newest;
        self.advance();
        let [next, previous] = self
            .slots
            .get_disjoint_mut([self.newest, previous])
            .expect("two slots or more");
        (next, previous)
    }

    /// The value from `age` steps ago.
    #[inline(always)]
    pub fn aged(&self, age: usize) -> &T {
        &self.slots[self.index(age)]
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &T> + Clone {
        (0..self.len()).map(|age| self.aged(age))
    }

    pub fn slots_mut(&mut self) -> &mut [T] {
        &mut self.slots
    }

    #[inline(always)]
    fn index(&self, age: usize) -> usize {
        let index = self.newest + age;
        if index < self.len() {
            index
        } else {
            index - self.len()
        }
    }
}
