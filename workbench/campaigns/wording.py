"""What raters read unless the designer writes something else."""

from workbench.campaigns.design import AQA, PAIRS, PRESENCE, VALIDITY

# Campaigns that are under way show these too, so a change would alter their frozen design.
INSTRUCTIONS = {
    VALIDITY: "You will read a caption that describes a recording, and a prompt. Say how the "
    "prompt relates to the caption.\n\nThe prompt contradicts the caption if it denies at least "
    "one of the caption's sounds. Judge the meaning, not the style: awkward wording has a flag "
    "of its own.\n\nYou may then be asked about each of the caption's sounds: does the prompt "
    "have it as present, faint or absent? An item is saved when its last question is answered.",
    AQA: "You will hear a short sound and see several descriptions. Choose the one that fits "
    "best what you hear.\n\nRead them closely: they may differ only in which sound is there, "
    "faint or absent.",
    PRESENCE: "You will hear a short sound and be asked whether you can hear one thing in it."
    "\n\nAnswer from what you hear. The thing that is named may or may not be there.",
    PAIRS: "You will hear two short sounds, in turn. Rate how alike they sound as a whole."
    "\n\nIf they differ in brightness, pitch or rhythm, tag that before you rate.",
}
CONSENT = (
    "Your answers and comments, when you gave them, how long each took and how often you played "
    "each sound are saved under your pseudonym, and may be published under it. Nothing else "
    "about you or your computer is recorded.\n\nTaking part is voluntary. You may stop at any "
    "time, and you may ask the researcher to erase your data."
)
