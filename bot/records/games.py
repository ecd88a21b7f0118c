"""Lists each game's records, so that a stored one can be read back as the right class."""

from typing import Annotated

from pydantic import Field

from bot.records import degree, effort, flux
from bot.records.dice import DiceOptions

SystemRoll = flux.FluxRoll | degree.DegreeRoll | effort.EffortRoll
SystemAsk = flux.FluxAsk | degree.DegreeAsk | effort.EffortAsk
SystemOptions = (
    flux.FluxOptions
    | flux.FluxActionOptions
    | degree.DegreeTestOptions
    | degree.DegreeContestOptions
    | degree.DegreeActionOptions
    | effort.EffortOptions
    | effort.EffortActionOptions
)

# The same, for a field of a document. Each names the field that tells its classes apart.
AnyGameRoll = Annotated[SystemRoll, Field(discriminator="type")]
AnyAsk = Annotated[SystemAsk, Field(discriminator="system")]
AnyOptions = Annotated[DiceOptions | SystemOptions, Field(discriminator="command")]
