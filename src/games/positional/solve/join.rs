//! Puts the first line and the proofs of the claims together as one certificate.

use crate::base::limits::{Limits, Stop};
use crate::base::spool::Spool;
use crate::games::positional::proof::{Proof, ProofWriter};

/// `header`, and then the `proofs` at the places `order`: as text, or else as a spool.
pub(super) fn joined(
    header: Vec<u8>,
    mut proofs: Vec<Proof>,
    order: &[usize],
    limits: &Limits,
) -> Result<(Vec<u8>, Option<Spool>), Stop> {
    let length: usize = order.iter().map(|&index| proofs[index].bytes()).sum();
    let is_large =
        length > ProofWriter::most_held(limits) || order.iter().any(|&index| proofs[index].spool.is_some());
    if let Some(folder) = limits.scratch.as_ref().filter(|_| is_large) {
        let mut spool = Spool::new(folder)?;
        spool.push(&header)?;
        for proof in order.iter().map(|&index| &proofs[index]) {
            proof.spool.iter().try_for_each(|start| spool.append(start))?;
            spool.push(&proof.text)?;
        }
        return Ok((vec![], Some(spool)));
    }
    let length = length + header.len();
    // Nearly all the text is often the first proof, or else the game, so the longer of the two is extended in place.
    let (before, mut text, rest) = match order {
        [first, rest @ ..] if !rest.contains(first) && proofs[*first].text.len() > header.len() => {
            (header, std::mem::take(&mut proofs[*first].text), rest)
        }
        all => (vec![], header, all),
    };
    if length > limits.memory || text.try_reserve_exact(length - text.len()).is_err() {
        return Err(Stop::Memory);
    }
    text.splice(..0, before);
    rest.iter().for_each(|&index| text.extend_from_slice(&proofs[index].text));
    Ok((text, None))
}
