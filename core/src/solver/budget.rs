/// The work that a search may still do. Steps are counted, not timed, so answers repeat on any
/// machine. A step is weighted to take one or two nanoseconds on a recent server core.
#[derive(Debug)]
pub struct Budget {
    left: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Exhausted;

impl Budget {
    pub fn of(steps: u64) -> Self {
        Self { left: steps }
    }

    pub fn unlimited() -> Self {
        Self::of(u64::MAX)
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        super::pace::tick(steps);
        let enough = self.left >= steps;
        self.left = self.left.saturating_sub(steps);
        enough.then_some(()).ok_or(Exhausted)
    }

    /// Runs `work` to its end, and takes what it spends out of this budget as far as that goes.
    pub fn overdraw<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut open = Self::unlimited();
        let result = work(&mut open);
        self.left = self.left.saturating_sub(u64::MAX - open.left);
        result
    }

    /// Runs `work` on at most `steps` of this budget, and keeps what it leaves.
    pub fn lend<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let lent = steps.min(self.left);
        let mut share = Self::of(lent);
        let result = work(&mut share);
        self.left -= lent - share.left;
        result
    }
}
