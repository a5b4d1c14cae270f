"""The sentences, the worked answer and the JSON that algorithms share."""
