"""The trees and the tic-tac-toe boards that a learner's function is tried on."""
