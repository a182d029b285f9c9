//! Sets a request's overall status by hand.

use crate::engine::{
    Beat, Finish, Phase, Refusal, Remedy, RequestId, RequestState, Status, Warehouse,
};

pub fn set_status(
    warehouse: &mut Warehouse,
    id: RequestId,
    status: Status,
) -> Result<Finish, Refusal> {
    let request = warehouse.request(id);
    match request.state {
        _ if request.is_activation() => {
            return Err(Refusal::new(
                format!("Request {id} is an activation, whose status is its own."),
                "Name a load request.",
            ));
        }
        _ if request.status == Status::Yellow => {
            let refusal = Refusal::new(
                format!("Request {id} is still open."),
                "Unschedule its daemon first.",
            );
            return Err(refusal.offering_to_close(request, warehouse));
        }
        RequestState::Deleted | RequestState::Purged => {
            return Err(Refusal::new(format!("Request {id} has been deleted."), "Name another."));
        }
        RequestState::Activated(_) if status != request.status => {
            let refusal = Refusal::new(
                format!("Request {id} is activated, so its status is fixed."),
                "Delete it to take its data out.",
            );
            return Err(refusal.offering(Remedy::DeleteRequest(id)));
        }
        _ => {}
    }
    let object = request.object.clone();
    let lost: usize =
        request.packages.iter().filter(|package| package.dropped).map(|package| package.rows).sum();
    let note =
        format!("Its dropped packages stay missing: {}.", crate::data::words::count(lost, "row"));
    let sentence = match status {
        Status::Green => {
            format!("Request {id} in {object} is set green by hand, which releases its rows.")
        }
        _ => format!(
            "Request {id} in {object} is set red by hand, which holds back its rows and those of later requests."
        ),
    };
    warehouse.set_status(id, status);
    warehouse.annotate(id, format!("Set {} by hand.", status.name()).into());
    Ok(Beat::new(Phase::Write, &object, sentence)
        .noting((lost > 0 && status == Status::Green).then_some(note))
        .finish(Status::Green))
}
