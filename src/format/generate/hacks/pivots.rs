//! Orders on which quicksort's pivot is always among the greatest. A sorted list does that for the
//! first and the last element, and is a shape of every list.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Pivot {
    /// At `(l + r) / 2`, with both ends included.
    Middle,
    /// At half of the length.
    UpperMiddle,
    /// Of the first, the middle and the last.
    MedianOfThree,
    /// In the middle, where partitioning keeps the order, as Python's comprehensions do.
    OrganPipe,
}

impl Pivot {
    pub(super) const ALL: [(Pivot, &str); 4] = [
        (Pivot::Middle, "against a middle pivot"),
        (Pivot::OrganPipe, "rising and falling"),
        (Pivot::UpperMiddle, "against an upper middle pivot"),
        (Pivot::MedianOfThree, "against a median of three"),
    ];

    /// 0 to `length - 1`, in that order.
    pub(super) fn ranks(self, length: usize) -> Vec<usize> {
        if self == Pivot::OrganPipe {
            return (0..length).map(|at| (2 * at).min(2 * (length - at) - 1)).collect();
        }
        // Where each element was at first. A partition about the greatest swaps it to the end.
        let mut origins: Vec<usize> = (0..length).collect();
        let mut ranks = vec![0; length];
        while let Some(last) = origins.len().checked_sub(1) {
            let middle = if self == Pivot::UpperMiddle { origins.len() / 2 } else { last / 2 };
            if self == Pivot::MedianOfThree && last > 1 {
                ranks[origins.swap_remove(last)] = last;
            }
            let pivot = origins.swap_remove(middle);
            ranks[pivot] = origins.len();
        }
        ranks
    }
}
